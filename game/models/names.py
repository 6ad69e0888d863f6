"""Players' names are generated, so there is no free text to moderate."""

import secrets

_TRAITS = """
Ahkera Aurinkoinen Avulias Hauska Hilpeä Huolellinen Hymyilevä Iloinen Innokas Kekseliäs Ketterä
Kohtelias Kärsivällinen Leikkisä Lempeä Leppoisa Levollinen Mainio Nokkela Nopsa Ovela Pirteä
Rauhallinen Reilu Reipas Rohkea Sinnikäs Sisukas Sukkela Taitava Tarkka Tarmokas Terävä Tyyni
Urhea Utelias Valpas Viisas Vikkelä Virkeä
"""
_ANIMALS = """
Ahma Ahven Hirvi Huuhkaja Ilves Joutsen Jänis Karhu Kauris Kettu Kimalainen Kiuru Kuikka Kurki
Kärppä Käki Leppäkerttu Lohi Majava Metso Mäyrä Naali Norppa Orava Peippo Perhonen Poro Punatulkku
Pääskynen Pöllö Riekko Satakieli Saukko Siili Sudenkorento Teeri Telkkä Tikka Tilhi Västäräkki
"""


def new_name() -> str:
    trait, animal = (secrets.choice(words.split()) for words in (_TRAITS, _ANIMALS))
    return f"{trait} {animal} {10 + secrets.randbelow(90)}"
