"""Common given names, in lower case without accents.

They hint at which way round a list writes names, and at which of two spellings is mistyped.
"""

_NAMES = """
adrien agnes alain albert alexandre alice aline amelie andre andree andrew anna anne annick annie antoine
arlette arnaud arthur audrey aurelie barbara beatrice benoit bernadette bernard brigitte bruno camille
caroline catherine cecile celine chantal charles charlotte chloe christelle christian christiane christine
christophe claire claude claudette claudine colette corinne daniel daniele danielle david denis denise didier
dominique edith eliane elisabeth elise elizabeth elodie emilie emma emmanuel eric etienne evelyne fabienne
fabrice florence francine francis franck francois francoise frederic gabriel genevieve george georges gerard
gilbert gilles ginette gisele guillaume guy helen helene henri herve hugo huguette ines irene isabelle
jacqueline jacques james jane janine jean jeanne jeannine jerome jocelyne joel joelle john joseph josette
josiane jules julie julien laura laure laurence laurent lea leo liliane linda loic louis louise luc lucas
lucie lucien lucienne madeleine manon marc marcel margaret marguerite maria marie marion martine mary maryse
mathieu mathilde maurice maxime michael michel michele micheline michelle mireille monique muriel nadine
nathalie nicolas nicole noel odette odile olivier pascal pascale patrice patricia patrick paul paulette
pauline peter philippe pierre pierrette raymond regine remi rene renee robert roger roland romain sandrine
sarah sebastien serge simone solange sophie stephane stephanie susan suzanne sylvain sylvie therese thierry
thomas valerie veronique victor vincent virginie viviane william xavier yann yves yvette yvonne zoe
"""
GIVEN_NAMES = frozenset(_NAMES.split())
# Shorter names that differ by a letter are often both real, as Léa and Léna are.
_FEWEST_LETTERS = 5


def is_a_typing_slip(one: str, other: str) -> bool:
    """Tell whether two near given names, folded, are a common one and a slip inside it: "odile", "odlie".

    Twins' names differ at an end, as Julie and Julia do, or are both common.
    """
    has_the_same_ends = (one[:1], one[-1:]) == (other[:1], other[-1:])
    common = GIVEN_NAMES & {one, other}
    return has_the_same_ends and len(common) == 1 and len(min(common)) >= _FEWEST_LETTERS
