$schema: https://json-schema.org/draft/2020-12/schema
title: Manifest
description: The file `pack.yaml`, which makes a folder a pack.
type: object
properties:
  format: {const: 1, description: The version of the pack format.}
  name:
    type: string
    description: Lower-case words and digits joined by hyphens. Other packs require it by this name.
  version:
    type: [string, number]
    description: The pack's own version, such as "1.0.0".
  title: {type: string, description: The name for display. By default the name in title case.}
  description: {type: string, description: "Markdown, for the reference's front page."}
  language:
    type: string
    description: The code of the language that it is written in, such as `es` or `pt-BR`.
  system:
    type: string
    description: The game system. A pack that requires another takes that pack's.
  library:
    type: boolean
    description: A base for other packs, which `build` skips unless it is named.
  requires:
    type: [object, "null"]
    description: The packs that this one builds on, each with a range of versions or a path.
    additionalProperties:
      type: [string, number, object, "null"]
      properties:
        path: {type: string, description: "The pack's folder, from this one."}
        version: {type: [string, number], description: 'A range of versions, such as ">=1.0".'}
      additionalProperties: false
  plugins:
    type: [array, "null"]
    description: Installed plugins to load, by entry-point name.
    items: {type: string}
required: [format, name, version]
additionalProperties: false
