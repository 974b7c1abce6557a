title: Lantern Reach
description: A short game about the crews who keep the lights burning on a drowning coast.
credit: Lantern Reach is an original sample book by the Rulebinder authors, under the MIT licence.
