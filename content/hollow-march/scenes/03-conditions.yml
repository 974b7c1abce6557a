- name: Claws in the dark
  messages:
    - The claws rake your arm, and your limbs lock.
    - Wait, am I paralysed?
    - You are, and you fall prone on the flagstones.
  must: ["Incapacitated, Paralyzed, Stunned and Petrified", Restrained and Prone]
  must_not: [Charmed and Frightened, Exhaustion]

- name: Sick and worn out
  messages:
    - The bite swells overnight. You are poisoned.
    - I drink my antitoxin and keep walking.
    - By dusk you also have a level of exhaustion.
  must: ["Poison, Venom and Disease", Exhaustion]
  must_not: ["Blinded, Deafened and Invisible"]
