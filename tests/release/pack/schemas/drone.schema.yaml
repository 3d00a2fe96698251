title: Drone
x-plural: drones
type: object
properties:
  speed: {type: integer, minimum: 0, default: 1}
  mass: {type: number}
  reach: {type: integer}
  armed_with: {$ref: "rulewright:reference", x-kind: weapon}
  faults:
    type: object
    propertyNames: {$ref: "rulewright:span"}
    additionalProperties: {type: string}
    x-covers: 1..6
