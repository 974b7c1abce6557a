extends: material
font: false
favicon: assets/favicon.svg
