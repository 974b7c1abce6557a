title: Classic d20

kinds: {spell: {required: [classes]}}
