title: Classic d20
description: A d20 game for any genre, with skill ranks, partial successes, 12 classes and spells paid for in Mana.
credit: Classic d20 is restated from a rules text that names no author and no licence. Most entry names are editorial.

kinds: {spell: {required: [classes]}}
links_to: [] # the other books are other games, or house rules
