"""The colours that pictures and pages share."""

INK = "#2b2a26"
PAPER = "#faf8f2"
# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
SIDE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
AMBER, SHADOW = "#e69f00", "#1f2933"  # what is worth a look, and what is out of sight
SEVERITY_COLOURS = {"warning": AMBER, "error": "#c1121f"}

# Space is dark, so the sides' colours are lighter there.
NIGHT, STARLIGHT, DIM = "#101820", "#f4f1e8", "#9aa7b4"
SIDE_LIGHTS = ("#56b4f0", "#ff9147", "#3fd6a8", "#f0a3cd", "#ffc740", "#b5e2fb")
FIRE, BREAKOFF, LEAD = "#f0c05a", "#c79bf2", "#5fe0c0"
