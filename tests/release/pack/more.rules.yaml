format: 1
entries:
  - kind: drone
    id: wasp
    extends: standard_drone
    fields:
      speed: 3
      mass: 0.25
      armed_with: Driver, Bolt
      faults: {1..3: Stalls, 4..6: Spins}
