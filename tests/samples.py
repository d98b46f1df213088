"""Sentences that the shipped model is sure of, for tests that are not about word order."""

FAULTY = "写真を旅行から帰ってきた友人が見せてくれた。"
FIXED = "旅行から帰ってきた友人が写真を見せてくれた。"
PHRASE = "写真を"

FAULTY_WITH_COMMA = "窓を部屋が暑かったので開けました。"
FIXED_WITH_COMMA = "部屋が暑かったので、窓を開けました。"

CLEAN = "今日は朝から雨が降っている。"
