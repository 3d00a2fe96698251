// A templates folder replaces this file to change the font or the colours that text.typ sets.
