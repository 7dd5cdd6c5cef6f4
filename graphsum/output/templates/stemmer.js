// Porter's stemmer (1980), as the store's search index applies it.

const stem = (() => {
  const pairs = (text) => text.split(" ").map((pair) => pair.split(":"));
  const STEP_2 = pairs(
    "ational:ate tional:tion enci:ence anci:ance izer:ize logi:log bli:ble alli:al entli:ent eli:e ousli:ous " +
    "ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble");
  const STEP_3 = pairs("icate:ic ative: alize:al iciti:ic ical:ic ful: ness:");
  const STEP_4 = /(al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize)$/;

  // A word as consonants and vowels: "toy" is "cvc", and "sky" is "ccv".
  const shape = (word) =>
    [...word].reduce((so, letter) => so + ("aeiou".includes(letter) || (letter === "y" && so.endsWith("c")) ? "v" : "c"), "");
  const measure = (word) => shape(word).split("vc").length - 1;
  const hasVowel = (word) => shape(word).includes("v");
  const endsShort = (word) => shape(word).endsWith("cvc") && !/[wxy]$/.test(word);

  function withoutTense(word) {
    if (/.eed$/.test(word)) return measure(word.slice(0, -3)) ? word.slice(0, -1) : word;
    const base = word.replace(/(ed|ing)$/, "");
    if (base === word || !hasVowel(base)) return word;
    if (/.(at|bl|iz)$/.test(base)) return `${base}e`;
    if (/([^aeioulsz])\1$/.test(base)) return base.slice(0, -1);
    return measure(base) === 1 && endsShort(base) ? `${base}e` : base;
  }

  function replaced(word, rules) {
    const [ending, shorter] = rules.find(([ending]) => word.endsWith(ending)) ?? [];
    const base = ending && word.slice(0, -ending.length);
    return base && measure(base) ? base + shorter : word;
  }

  return (word) => {
    if (word.length < 3) return word;
    word = withoutTense(word.replace(/(?<=.ss|.i)es$|(?<!s)s$/, ""));
    if (word.endsWith("y") && hasVowel(word.slice(0, -1))) word = `${word.slice(0, -1)}i`;
    word = replaced(replaced(word, STEP_2), STEP_3);
    const bare = word.replace(STEP_4, "");
    if (measure(bare) > 1) word = bare;
    const base = word.slice(0, -1);
    if (word.endsWith("e") && (measure(base) > 1 || (measure(base) === 1 && !endsShort(base)))) word = base;
    return word.endsWith("ll") && measure(word) > 1 ? word.slice(0, -1) : word;
  };
})();
