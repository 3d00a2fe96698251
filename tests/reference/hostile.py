"""A pack that tries to get markup into the reference through every text that it has."""

import json

from support import manifest

NAME = "<script>alert(1)</script><img src=x onerror=alert(2)> | {{ 7*7 }} \"'`*_[a](javascript:b)"
PROSE = """<script>alert(3)</script> <img src=x onerror=alert(4)> </script><!-- {{% raw %}}

[one](javascript:alert(5)) [two](JaVaScRiPt&colon;alert(6)) <javascript:alert(7)> [three][ref]
![four](https://pictures.invalid/x.png) [five](data:text/html,x) [six](//elsewhere.invalid)
[seven](https://safe.invalid/ "\\" onmouseover=\\"{name}") {name} `` ` <b>|</b> `` &lt;i&gt;

[ref]: javascript:alert(8)

<div onclick="alert(9)">

| `a\\|<u>` | b |
|---|---|
| <iframe> | {name} |

~~~"><script>
```
<script>alert(10)</script> {name}
~~~
"""


def hostile_pack() -> dict[str, str]:
    name, prose = json.dumps(NAME), json.dumps(PROSE)
    chapter = json.dumps("## {name} <b>\n" + PROSE)
    common = f"text: {prose}; ruling: {prose}; at_table: {prose}; source: {name}; tags: {name}"
    return {
        "pack.yaml": manifest(more=f"title: {name}\ndescription: {prose}\n"),
        "schemas/relic.schema.yaml": json.dumps(
            {
                "title": NAME,
                "x-plural-title": NAME,
                "description": PROSE,
                "type": "object",
                "properties": {
                    "motto": {"title": NAME, "type": "string"},
                    "marks": {"type": "object", "additionalProperties": {"type": "string"}},
                },
            }
        ),
        "main.rules": f"""
quality nasty(x: int) {name} {{
  {common}
  on damage_rolled {{ attack.damage += x; note {name} }}
}}
weapon trap {name} {{
  range: Close; damage: 1+3CD; burst: 1; size: One Handed; qualities: nasty(2)
  aliases: {json.dumps(NAME + " too")}
  {common}
}}
relic idol {name} {{ motto: {name}; marks: {{ {name}: {name} }}; {common} }}
relic orb "Orb\\u001b[2J\\n# \\u202e" {{ motto: "- x" }}
chapter traps {name} {{ summary: {name}; text: {chapter} }}
patch weapon machete {{ tags += "<b>" }}
""",
    }
