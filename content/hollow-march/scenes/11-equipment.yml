- name: Shopping for the road
  messages:
    - How much is half plate?
    - I also want a rapier and a hand crossbow.
    - Throw in some caltrops.
  must: [Armor and Shields, Melee Weapons, Ranged Weapons and Weapon Properties, Adventuring Gear and Tools]
  must_not: [Carrying Capacity and Treasure]
- name: Hauling off the spoils
  messages:
    - We loot the camp.
    - What are the gems worth?
    - How much can I carry?
  must: [Carrying Capacity and Treasure]
  must_not: [Armor and Shields]
