# Words that carry no meaning in a question. They count in quotes, and when a query has no others.
filler: >-
  a about am an and another any anyone anything are as at be been being but by can could did do does
  doing dont for from get gets had happen happens has have he her him his how i if in instead into is
  it its just many me mean means much my need of on or our rule rules she should so some someone
  something tell than that the their them then there these they this those to us was we were what
  whats when where which while who whos whom whose why with work works would you your
  а в во для если и из или как какая какие какой когда кто ли мне могу можно на о от по при с сколько
  такое у что это я
  的 了 吗 呢 是 我 什 么 什么 怎 怎么 如何

# Show the usual endings where a book is too short to.
inflected: >-
  blocks torches blocked blocking quickly armies carried carrying heavy blade protection movement
  стрела стрелы стреле стрелу стрелой стрелам стрелами стрелах щитом щитов мечей коня коню конями
  темный темная темное темные темного темному темным темном темную темных темными магия магии магию
  бросать бросает бросают бросил

# What players say: what books say. A row counts only where the book has the words on its right.
jargon:
  # Abbreviations
  ac: armor class
  adv: advantage
  aoe: [area of effect, area]
  aoo, oa, opp attack, attack of opportunity: opportunity attack
  opportunity attack: attack of opportunity
  asi: ability score improvement
  atk: attack
  ba: bonus action
  bab: base attack bonus
  bbeg, boss: [villain, chief]
  cha: charisma
  con: constitution
  conc: concentration
  cp: copper
  cr: challenge rating
  dc: difficulty class
  dex: dexterity
  dis, disadv: disadvantage
  dm: [dungeon master, game master, gm]
  dmg: [damage, dungeon master's guide]
  dr: [damage reduction, damage resistance]
  exp, xp: [experience points, experience]
  fort: fortitude
  gm: [game master, dungeon master, dm]
  gp, gold: [gold pieces, gp, coin]
  hd: [hit dice, hit die]
  hp, health: hit points
  init: initiative
  insp: inspiration
  int: intelligence
  los: line of sight
  lr: long rest
  lvl, lv: level
  mm: monster manual
  mod: modifier
  mp: [mana, magic points]
  nat: natural
  npc: nonplayer character
  pb, prof: [proficiency bonus, proficiency]
  pc: player character
  phb: player's handbook
  pp: [passive perception, platinum]
  sp: silver
  sr: [short rest, spell resistance]
  srd: system reference document
  str: strength
  thp, temp hp: temporary hit points
  twf, dual wield, dual wielding, offhand, off hand: [two weapon fighting, light weapon extra attack]
  vsm: [components, verbal somatic material]
  wis: wisdom
  # Slang
  crit, crits, nat 20: [critical hit, critical]
  fumble, crit fail, nat 1: [natural 1, critical failure]
  save: saving throw
  saving throw: save
  rez, res, resurrect, resurrection, revive: [resurrection, revivify, raise dead, return to life]
  ko, knocked out, downed: [unconscious, 0 hit points]
  nonlethal, non lethal, subdue: [knock out, unconscious]
  stats, stat, attributes: ability scores
  chargen, character creation, make a character: creating a character
  point buy: point cost
  level up, levelling, leveling: [level advancement, gaining a level, experience]
  upcast, upcasting: [higher level slot, higher slot]
  tpk: death
  mob, mobs: monster
  loot: treasure
  pot, pots: potion
  race, races, ancestry: [species, ancestry, race]
  species: [race, ancestry]
  gear, inventory: equipment
  encumbrance, encumbered, weight limit: [carrying capacity, carry]
  infravision, night vision, see in the dark: darkvision
  # Plain words
  grab, wrestle, tackle: grapple
  trip, knock down, knocked down: [prone, shove]
  push: shove
  sneak, stealth: [hide, stealth]
  run away, flee, retreat: [disengage, flee, retreat]
  run, sprint: dash
  die, dead: [death, dying]
  bleeding out: [dying, death saving throw]
  drown, drowning, hold breath, hold my breath: [suffocation, breath]
  starve, starving: [hunger, food]
  tired, fatigue: exhaustion
  scared, afraid, fear: frightened
  price, buy: cost
  money, currency: [coin, gold]
  horse, ride, riding: mount
  lockpick, lockpicking, pick a lock: [lock, thieves tools]
  ambush: surprise
  turn order, goes first: initiative
  convince, haggle: persuasion
  lie, bluff: deception
  shoot: ranged attack
  assist, aid another: help
  hold action, held action, delay: ready
