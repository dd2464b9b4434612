// Numeric answers that come with their working: exam/answers/working.c.
/* global fold, split, matchNumber, unreadable, attempt, plainWords, namedOption, namesAxes */
/* exported parseWorking */

function withoutExponent(_, before, whole, rest, exponent) {
  const point = whole.length + Number(exponent), at = Math.max(point, 1);
  const digits = ("0".repeat(at - point) + whole + rest).padEnd(at, "0");
  return before + digits.slice(0, at) + (at < digits.length ? "." : "") + digits.slice(at);
}

function namesANumber(question, link) {
  return split(link, true).some((_, i, words) =>
    matchNumber(words.slice(i)).count || namedOption(question, words.slice(i)).count);
}

function parseWorking(question, {parse, score, follows}, folded) {
  const read = text => parse(question, fold(text));
  const agree = (a, b) => a && b && (score(a, b, question) || score(b, a, question));
  const inLetters = /^\D*(?:$|\p{L}[ )]*[*/×·+] ?\d)/u;
  const leadsTo = (link, result) => agree(attempt(() => read(link)).value, result) ||
    (!namesANumber(question, link) && (inLetters.test(link) || follows(link, result, question)));

  function parseChain(text) {
    const links = text.replace(/[<>!]=/g, "≠").split(/=>|-+>|[=≈~→⇒]/), last = links.pop();
    if (!links.length || (question.type === "dimensions" && namesAxes(text)))
      return read(text);
    const whole = attempt(() => read(text)).value;
    if (whole)
      return whole;
    plainWords(question, text, true);
    const result = read(last);
    if (!links.every(link => leadsTo(link, result)))
      throw unreadable("answer.not-a-chain");
    return result;
  }

  const scientific = /(^|[^\d.,])(\d+)(?!\d)[.,]?(\d*)e([+-]?\d{1,2})(?![.,]?\d)/g;
  const text = folded.replace(scientific, withoutExponent);
  const [first, again] = (/^([^()]+)\(([^()]+)\)$/.exec(text) || []).slice(1)
    .map(part => attempt(() => parseChain(part)).value);
  return agree(first, again) ? first : parseChain(text);
}
