// The arithmetic that stands beside an answer: exam/answers/arithmetic.c.
/* global isNumber, matchLine */
/* exported arithmeticValue, arithmeticPercent */

const arithmeticMarks = new Map(Object.entries({
  "*×·⋅∙": "*", "/:÷": "/", "+": "+", "-": "-", "^": "^", "%": "%", "([{": "(", ")]}⌉⌋": ")",
  "⌈": "C(", "⌊": "F(", ",;": ",", "._": "",
}).flatMap(([marks, signs]) => [...marks].map(mark => [mark, signs])));

const arithmeticToken = new RegExp(String.raw`(?:[1-9]\d{0,2}(?: \d{3}(?!\d))+|\d+)` +
  String.raw`(?:[.,]\d+)?|\p{L}+(?:/\p{L}+)*|[^ ]`, "gu");

// Numbers and signs, with a letter for each function.
function arithmeticRow(folded) {
  const text = folded.replace(/\d+(?:,\d+){2,}/g, list => list.replace(/,/g, ";"))
    .replace(/([^ ]): /g, "$1? ");
  return (text.match(arithmeticToken) || []).flatMap(word => {
    if (arithmeticMarks.has(word))
      return [...arithmeticMarks.get(word)];
    if (isNumber(word))
      return [Number(word.replace(/ /g, "").replace(",", "."))];
    const {count, line} = matchLine([word], "answer.operations");
    return count ? ["*/CFLGD"[line]] : /\p{L}/u.test(word) ? [] : ["?"];
  });
}

// NaN when the text is not one expression.
function arithmeticValue(folded) {
  const row = arithmeticRow(folded);
  if (row.length > 200)
    return NaN;
  while (typeof row[0] === "string" && !"(CFLGD".includes(row[0]))
    row.shift();
  const take = sign => row[0] === sign && Boolean(row.shift());
  const commonDivisor = (a, b) => b > 0 ? commonDivisor(b, a % b) : a + b;

  function bracket(combine) {
    let value = take("(") ? sum() : NaN;
    while (combine && take(","))
      value = combine(value, sum());
    return take(")") || !row.length ? value : NaN;
  }
  function operand() {
    if (typeof row[0] === "number")
      return row.shift();
    if (take("C"))
      return Math.ceil(bracket());
    if (take("F"))
      return Math.floor(bracket());
    return bracket(take("L") ? Math.min : take("G") ? Math.max : take("D") && commonDivisor);
  }
  function factor() {
    let value = operand();
    if (take("^"))
      value **= operand();
    return take("%") ? value / 100 : value;
  }
  function product() {
    let value = factor();
    for (let times; (times = take("*")) || take("/");)
      value = times ? value * factor() : value / factor();
    return value;
  }
  function sum() {
    let value = product();
    for (let plus; (plus = take("+")) || take("-");)
      value += plus ? product() : -product();
    return value;
  }
  const value = sum();
  return row.length ? NaN : value;
}

function arithmeticPercent(folded) {
  const value = arithmeticValue(folded);
  return value <= 1 ? 100 * value : value;
}
