// The labels of the templates, in the language of the build. A label is a string, and never markup.

#let language = json(bytes(sys.inputs.language))

// For `set text`, which then hyphenates as the language does.
#let locale = {
  let (first, ..rest) = language.code.split("-")
  (lang: first, region: if language.code == "en" { "gb" } else { rest.find(each => each.len() == 2) })
}

#let filled(pattern, values) = {
  let done = 0
  for found in pattern.matches(regex("\\{([a-z][a-z0-9_]*)\\}")) {
    let value = values.at(found.captures.first(), default: found.text)
    pattern.slice(done, found.start)
    if type(value) == int { str(value) } else { value }
    done = found.end
  }
  pattern.slice(done)
}

#let english(source) = source.replace(regex("^[a-z][a-z ]*\\|"), "")

// Each named argument fills the placeholder of its name, and may be content.
#let label-text(source, ..values) = filled(
  language.labels.at(source, default: english(source)),
  values.named(),
)

#let label-plural(one, many, count, ..values) = {
  let (forms, rule) = language.labels.at(one, default: ((english(one), many), "10" + "1" * 198))
  let whole = calc.abs(count)
  let form = int(rule.at(if whole < 200 { whole } else { 100 + calc.rem(whole, 100) }))
  filled(forms.at(form), (count: count) + values.named())
}
