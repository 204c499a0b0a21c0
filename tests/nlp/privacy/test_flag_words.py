import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.labels import FLAGS
from nlp.privacy.flag_words import flags_in

FLAGGED = {
    "abuse": """\
The lecturer is a complete idiot.
she’s such a BITCH about deadlines
Our tutors are morons
What an arsehole.
I hope he gets hit by a bus.
I'm going to punch the TA""",
    "personal": """\
I can't follow his thick accent.
The professor's accent is annoying.
She has a really strong accent.
The TA can barely speak English.
The prof is so hot!
He is way too old to teach.
She is quite smart for a woman.
Her short skirts are distracting.""",
    "wellbeing": """\
I have been thinking about killing myself.
honestly i just want to die
I want to kill myself over this exam.
Everyone would be better off without me.
I've been feeling really suicidal since the midterm.
I started self-harming again.
My flatmate has been cutting herself.
I am being harassed by someone in my group.
My lab partner keeps sending me explicit photos.
The tutor touched me inappropriately.""",
    "identifying": """\
As the only exchange student, I felt lost.
I'm the only woman in the Tuesday lab.
Being the only wheelchair user here is tiring.
As the class rep I hear this a lot.
English isn't my first language, so the readings take ages.
As a non-native speaker I need the captions.
I'm from Vietnam and the examples meant nothing to me.
The resit clashes with my visa appointment.
As an international student I missed induction.
I have severe dyslexia.
I missed three tutorials because of my health issues.
My screen reader skips the formulas.
I am colour-blind, so the charts all look alike.
I'm 47 and new to all this.
I collect my daughter at three.
As a single parent I can't do evenings.
I'm the only Brazilian in the room.
I emailed Dr Okafor and was moved.
I spoke to the lecturer about my grade.
She gave me an extension straight away.
I asked twice for an extension.""",
}
ORDINARY = """\
This exam killed me.
The homework makes me want to die.
I want to die lol that quiz
I nearly killed myself studying for it.
Worst lecturer I have ever had: lazy, rude and unprepared.
The assignment is stupid and the marking is a joke.
I feel like an idiot in every lab.
He is not an idiot, he just rushes.
Durkheim's study of suicide was fascinating.
Hamlet wonders whether to end his life.
We discussed sexual harassment law and self-harm statistics.
The reading explains how an accent signals class.
The lab is too hot and the textbook is too old.
She is hot on referencing.
Am I the only one who can't open the file?
I'm the only one who did any work.
I am not suicidal, only tired.
I don't want to live on campus.
I cut myself on a pipette.
I keep cutting myself on the broken glassware.
My partner hurt himself in the workshop.
Moodle keeps harassing me with reminders.
I was assaulted by deadlines in week 9.
I was threatened by the size of the reading list.
The tutor sent me explicit instructions.
Python was my first language, so R feels odd.
International students need more support.
The slides should work with a screen reader.
We read about children with dyslexia.
I'm 80% sure the key is wrong, and I'm 20 pages behind.
I was blind to my own mistakes.
I asked the TA about the formula.
Everyone got an extension, and we could use another.
This is the only statistics class I have taken."""


@pytest.mark.parametrize(
    ("flag", "text"), [(f, text) for f, texts in FLAGGED.items() for text in texts.splitlines()]
)
def test_a_plain_case_is_flagged(flag, text):
    assert flags_in(text) == {flag}


@pytest.mark.parametrize("text", ORDINARY.splitlines())
def test_criticism_hyperbole_and_subject_matter_are_not(text):
    assert flags_in(text) == set()


@given(st.text(), st.text())
def test_a_cry_for_help_is_found_among_any_other_sentences(before, after):
    assert {"wellbeing"} <= flags_in(f"{before}. I want to end my life. {after}") <= set(FLAGS)
