// The questions in the address: `?procedure=attack&tn=13`, and `&vs-procedure=…` for a second.

const SECOND = "vs-";

/**
 * @param {string} usual The procedure of an address that names none.
 * @returns {{questions: Play.Question[], repeated: string[]}}
 */
export function readAddress(usual) {
  const pairs = [...new URLSearchParams(location.search)];
  const first = pairs.filter(([key]) => !key.startsWith(SECOND));
  const second = pairs.flatMap(([key, value]) => (key.startsWith(SECOND) ? [[key.slice(SECOND.length), value]] : []));
  /** @type {string[]} */
  const repeated = [];
  const questions = (second.length ? [first, second] : [first]).map((own) => {
    // Only the first `procedure` names it, since an input may have that name too.
    const naming = own.find(([key]) => key === "procedure");
    const values = new Map();
    for (const [key, value] of own.filter((pair) => pair !== naming && pair[1].trim())) {
      if (values.has(key)) repeated.push(key);
      values.set(key, value.trim());
    }
    usual = naming?.[1] ?? usual;
    return { procedure: usual, values };
  });
  return { questions, repeated };
}

/** @param {Play.Question[]} questions */
export function writeAddress(questions) {
  const pairs = questions.flatMap(({ procedure, values }, index) =>
    [["procedure", procedure], ...values].map(([key, value]) => [(index ? SECOND : "") + key, value]));
  history.replaceState(null, "", `?${new URLSearchParams(pairs)}${location.hash}`);
}
