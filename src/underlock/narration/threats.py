"""Each threat has one colour and one shape, wherever it is shown. They are indexed by threat."""

THREAT_INKS = ("stone", "moss", "gold", "blood", "rose")
THREAT_SHAPES = ("·", "●", "▲", "■", "◆")
