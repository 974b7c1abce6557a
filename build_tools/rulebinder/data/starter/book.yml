title: Rules
description: How we play.
