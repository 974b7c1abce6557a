# How rule books write the names of things. A kind that is not listed is treated like `rule`.

# Ordinary nouns and adjectives, which mean their entry even in lower case: "a prone fighter".
plain_kinds: [condition, class, species]
# Proper names, which need their capitals: the feat Grappler is not "the grappler".
proper_kinds: [feat, feature, subclass, background, setting, reference]
# Names that many books set in italics in place of capitals.
italic_kinds: [spell, item]
# Their terms, such as a monster's "Bite", and the parts of their titles mean nothing elsewhere.
self_contained_kinds: [monster, spell, item, feat, feature, background, table, reference]
# Which entry a bare name means, when entries of several kinds have it.
preference: [condition, class, species, rule, item, setting, feat, spell, monster]

# A word straight after a name that says what is meant: "the Shield spell", "Light armor".
nouns:
  spell: [spell, cantrip]
  condition: [condition]
  feat: [feat]
  class: [class]
  subclass: [subclass]
  species: [species, race, ancestry]
  background: [background]
  feature: [feature, trait]
  monster: [stat]
  table: [table]
# The same, for sorts of thing that are no kind. They fit an entry that uses the phrase itself.
other_nouns: [action, mastery, property, armor, armour, weapon, damage, language, domain, pace, size]
# A word straight before a name that says what is meant: "cast Shield".
verbs:
  spell: [cast, casts, casting]
# Words in a sentence that give a name of this kind another sense: "speaks Halfling".
other_senses:
  species: [language, languages, speak, speaks]

# Left off the front of a person's name.
ranks: [
  admiral, baron, baroness, bishop, brother, captain, chief, commander, count, countess, dame, doctor,
  duchess, duke, elder, emperor, empress, father, general, king, lady, lieutenant, lord, master, mayor,
  mother, old, prince, princess, professor, queen, saint, ser, sergeant, sir, sister, young,
]
# How players shorten the end of a longer name: "death save".
short_endings:
  saving throw: save
