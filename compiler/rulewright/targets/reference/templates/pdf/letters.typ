// Each letter by itself, so that pdf/typesetting.py can find those that no font has.

#set document(date: datetime(year: 2000, month: 1, day: 1))
#for letter in sys.inputs.letters.codepoints() { par(letter) }
