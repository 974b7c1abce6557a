- name: Shopping before the delve
  messages:
    - We spend the morning at the market.
    - How much are a longsword and some chain mail?
    - I want a crowbar and two healing potions.
  must: [Weapons, Armor and Shields, Gear, Consumables]
  must_not: [Shield, Heal]
