- name: Slipping past a sentry
  messages:
    - A lone sentry leans on the gatepost, half asleep.
    - I sneak past him along the ditch.
    - I rolled a 17 for Stealth.
  must: ["Hiding, Sneaking and Being Noticed", How Rolls Resolve]
  must_not: [Attack Rolls and Damage, Death Saving Throws]

- name: A second chance at a save
  messages:
    - The ceiling cracks. Make a Dexterity saving throw.
    - Ouch, that's a 4.
    - I spend my Heroic Inspiration to reroll it.
  must: [Saving Throws, Advantage and Disadvantage]
  must_not: [Grappling and Shoving]

- name: Counting up after a job
  messages:
    - That was close. How much gold do we have now?
    - And how much XP was that worth?
    - I think I might level up.
  must: [Tracking the Party, "Proficiency Bonus, Experience and Levels"]
  must_not: [The Combat Round]

- name: Table talk calls for no rules
  messages:
    - Sorry, slow start tonight, Nick is still parking.
    - No problem, I'll cover the pizza. Save me a slice.
    - Can we push next week's game to Friday? I'll check my calendar.
  must_not:
    - Slow
    - Nick
    - Push
    - Saving Throws
    - Movement, Cover and Position
    - Ability Checks and Difficulty Classes
