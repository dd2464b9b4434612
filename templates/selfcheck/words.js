// The wording, and the words that the program knows: exam/words.c, function for function.
/* exported say, builtIn, fold, split, isNumber, matchLine, match, matchNumber */

const wording = JSON.parse(document.getElementById("wording").textContent);

// An entry with its tags filled in, as document/template.h describes.
function say(key, args = {}) {
  const plurals = new Intl.PluralRules(document.documentElement.lang);
  const agree = (number, forms) =>
    forms[["one", "few"].indexOf(plurals.select(number))] || forms[forms.length - 1];
  return wording.texts[key]
    .replace(/{{([#^])([\w-]+)}}(.*?){{\/\2}}/gs,
      (_, sign, name, inner) => Boolean(args[name]) === (sign === "#") ? inner : "")
    .replace(/{{([\w-]+)(?::\d+)?(?:\|(.*?))?}}/g,
      (_, name, forms) => forms ? agree(args[name], forms.split("|")) : args[name]);
}

// The entry in each language that has it.
function builtIn(key) {
  return wording.lists[key] || [];
}

function fold(text) {
  return text.normalize("NFC").replace(/[`\p{Cf}]/gu, "").replace(/[\t\n\f\r\p{Z}]+/gu, " ")
    .replace(/[\p{Pd}−]/gu, "-").toLowerCase().replace(/ё/g, "е").replace(/^ |[ .]+$/g, "");
}

function split(folded, withDecimals) {
  const words = [];
  for (let at = 0, word; at < folded.length; at += word.length) {
    const rest = folded.slice(at), startsWord = at === 0 || " (".includes(folded[at - 1]);
    word = /^(?:[1-9]\d{0,2}(?: \d{3}(?!\d))+|\d+|\p{L}+|.)/su.exec(rest)[0];
    if (withDecimals && /^\d/.test(word))
      word += /^(?:[.,]\d+)?/.exec(rest.slice(word.length))[0];
    else if (withDecimals && startsWord && /^[.,]\d/.test(rest))
      word = /^.\d+/.exec(rest)[0];

    const joinsNumbers = /\d$/.test(words[words.length - 1] || "") && /^- ?\d/.test(rest);
    const isPunctuation = word === "-" ? !joinsNumbers && !(startsWord && /^-\d/.test(rest))
      : /^[ .,:;!_()[\]{}«»"“”„']$/.test(word);
    if (!isPunctuation)
      words.push(word);
  }
  return words;
}

function isNumber(word = "") {
  return /^[.,]?\d/.test(word);
}

// How many of the first words the longest phrase of an entry covers, and on which line it stands.
function matchLine(words, key) {
  const fits = (part, i) => i < words.length &&
    (part.endsWith("*") ? words[i].startsWith(part.slice(0, -1)) : words[i] === part);
  let longest = {count: 0, line: -1};
  for (const list of builtIn(key)) {
    list.split("\n").forEach((phrases, line) => {
      for (const phrase of phrases.split(",")) {
        const parts = phrase.split(" ").filter(Boolean);
        if (parts.length > longest.count && parts.every(fits))
          longest = {count: parts.length, line};
      }
    });
  }
  return longest;
}

function match(words, key) {
  return matchLine(words, key).count;
}

function matchBelowHundred(words) {
  const tens = matchLine(words, "answer.tens");
  const units = matchLine(words.slice(tens.count), "answer.numbers");
  if (!tens.count)
    return {count: units.count, number: Math.max(units.line, 0)};
  const more = units.line >= 1 && units.line <= 9 ? units : {count: 0, line: 0};
  return {count: tens.count + more.count, number: 10 * (tens.line + 2) + more.line};
}

// How many of the first words spell a number, and which.
function matchNumber(words) {
  const {count, line} = matchLine(words, "answer.hundreds");
  const rest = matchBelowHundred(words.slice(count));
  if (!count)
    return rest;
  return {count: count + (rest.number ? rest.count : 0), number: 100 * (line + 1) + rest.number};
}
