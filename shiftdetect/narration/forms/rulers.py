"""The names after which a Roman numeral is a ruler's. Any other capitalised word may be a product's."""

from shiftdetect.narration.forms.conventions import word_set

QUEENS = word_set("""
    elizabeth elisabeth élisabeth elisabetta isabel isabella isabelle mary marie maria maría catherine
    katharina catalina caterina catarina anne anna ana victoria margaret margrethe margarita juana joanna
    giovanna cleopatra
""")
RULERS = QUEENS | word_set("""
    henry edward george william james charles richard john louis philip francis frederick peter paul nicholas
    alexander leo pius gregory benedict clement innocent urban boniface sixtus julius adrian ferdinand joseph
    leopold napoleon otto ivan christian gustav gustavus alfonso constantine justinian maximilian david robert
    rameses ramses ramesses thutmose amenhotep ptolemy darius xerxes mehmed selim emmanuel albert olaf harold
    henri édouard georges guillaume jacques jean philippe françois frédéric pierre nicolas alexandre léon pie
    grégoire benoît clément urbain jules napoléon léopold alphonse heinrich eduard georg wilhelm jakob karl
    johann johannes ludwig philipp franz friedrich nikolaus gregor benedikt clemens innozenz konrad rudolf
    albrecht august enrique eduardo jorge guillermo jaime carlos ricardo juan luis felipe francisco federico
    pedro pablo nicolás alejandro león pío gregorio benedicto clemente inocencio urbano fernando josé napoleón
    sancho enrico edoardo giorgio guglielmo giacomo carlo riccardo giovanni luigi filippo francesco pietro
    paolo niccolò alessandro leone pio benedetto innocenzo bonifacio sisto giulio ferdinando giuseppe
    napoleone emanuele umberto cosimo henrique joão luís filipe afonso manuel dinis sebastião duarte paulo
    bento leão
""")
TITLES = word_set("king queen pope emperor empress tsar czar kaiser sultan prince duke pharaoh of under")
