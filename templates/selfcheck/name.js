// A name's letters and their sum: exam/students/name.c and exam/students/name_words.c.
// tests/exam/name_cases.tsv keeps the two alike.
/* exported sumName */

const ALPHABET = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ";
const LATIN = "ABCEHKMOPTXYacekopxy", TWINS = "АВСЕНКМОРТХУасекорху";
const LETTER = /[\p{Lu}\p{Ll}\p{Lt}\p{Lo}]/u;
const WORD = new RegExp(`${LETTER.source}(?:${LETTER.source}|[\\p{M}\\p{Cf}'\`’ʼ])*\\.?`, "gu");

function readWord(typed) {
  const cyrillic = /(?=\p{L})\p{Script=Cyrillic}/u.test(typed);
  const word = {text: typed.replace(".", "").normalize("NFC"), letters: []}, {letters} = word;
  for (const sign of typed) {
    if (LETTER.test(sign)) {
      const twin = cyrillic && TWINS[LATIN.indexOf(sign)];
      word.hasLookAlike = word.hasLookAlike || Boolean(twin);
      letters.push((twin || sign).toUpperCase());
    } else if (sign !== "\u0300" && sign !== "\u0301") {
      // A breve makes Й of И, but a stress leaves a letter what it is.
      const composed = (letters[letters.length - 1] + sign).normalize("NFC");
      if (composed.length === 1)
        letters[letters.length - 1] = composed;
    }
  }
  return {...word, hasSmall: /\p{Ll}/u.test(typed), hasStop: typed.endsWith(".")};
}

// The words that count, as lists of {letter, position}; the sum; warnings as [key, values].
function sumName(name) {
  const read = (name.normalize("NFD").match(WORD) || []).map(readWord), words = [], warnings = [];
  for (const {text, letters, hasLookAlike} of read) {
    const counted = letters.map(letter => ({letter, position: ALPHABET.indexOf(letter) + 1}))
      .filter(({position}) => position);
    const foreign = letters.filter(letter => !ALPHABET.includes(letter)).join("");
    const args = {word: text, letters: foreign};
    if (counted.length)
      words.push(counted);
    if (hasLookAlike)
      warnings.push(["name.look-alike", args]);
    if (foreign)
      warnings.push([counted.length ? "name.foreign-letters" : "name.foreign-word", args]);
  }
  const anySmall = read.some(word => word.hasSmall);
  if (read.some(({letters, hasStop, hasSmall}) =>
    letters.length === 1 || (letters.length === 2 && (hasStop || (anySmall && !hasSmall)))))
    warnings.push(["name.initials", {name}]);

  const sum = words.flat().reduce((total, {position}) => total + position, 0);
  return {words, sum, warnings: sum ? warnings : [["name.no-letters", {name}]]};
}
