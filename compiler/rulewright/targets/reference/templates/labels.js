// The labels of the scripts, in the language of the build. They are text, and never markup.
"use strict";

/* exported Labels */
const Labels = {
  /**
   * A label with a count has its forms, and the number of the form for each count below 200.
   * @type {{code: string, decimal: string, labels: Record<string, string | [string[], string]>}}
   */
  language: { code: "en", decimal: ".", labels: {} },

  /**
   * @param {string} source A literal, so that `rulewright translate` finds it.
   * @param {Record<string, string | number>} [values] One for each `{name}`.
   */
  text(source, values = {}) {
    const found = Labels.language.labels[source];
    return Labels.fill(typeof found === "string" ? found : source.replace(/^[a-z][a-z ]*\|/, ""), values);
  },

  /**
   * @param {string} one
   * @param {string} many
   * @param {number} count It fills `{count}`.
   * @param {Record<string, string | number>} [values]
   */
  plural(one, many, count, values = {}) {
    const found = Labels.language.labels[one];
    const all = { count, ...values };
    if (!Array.isArray(found)) return count === 1 ? Labels.text(one, all) : Labels.fill(many, all);
    const [forms, rule] = found;
    const whole = Number.isInteger(count) ? Math.abs(count) : 2;
    return Labels.fill(forms[Number(rule[whole < 200 ? whole : 100 + (whole % 100)])], all);
  },

  /**
   * With this language's decimal sign.
   * @param {number | string} number It may be spelt out already, as by `toFixed`.
   */
  number(number) {
    return String(number).replace(".", Labels.language.decimal);
  },

  /**
   * @param {string} pattern
   * @param {Record<string, string | number>} values
   */
  fill(pattern, values) {
    return pattern.replace(/\{([a-z][a-z0-9_]*)\}/g, (whole, name) => {
      const value = Object.hasOwn(values, name) ? values[name] : whole;
      return typeof value === "number" ? Labels.number(value) : value;
    });
  },
};
