title: Amulett
x-plural: charms
type: object
