x-extends: true
properties:
  price: {type: integer, minimum: 0, default: 0}
