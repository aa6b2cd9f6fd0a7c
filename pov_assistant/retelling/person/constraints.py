"""What grammar and clarity settle before a selector is asked."""

from typing import Literal

from pov_assistant.records import Mention
from pov_assistant.retelling.person.context import Context

Required = Literal["pronoun", "name"] | None


def required_by_form(mention: Mention, *, is_introduced: bool) -> Required:
    """`is_introduced` says whether the scene has mentioned the narrator yet."""
    if mention.case == "reflexive" or mention.anticipates:
        return "pronoun"  # With her collar up, Mara crossed the square.
    if mention.referent == "narrator" and (mention.needs_name or not is_introduced):
        return "name"
    return None


def required_kind(context: Context) -> Required:
    """For the selectors that see the narrator alone. The ranker has learned these judgements."""
    if _is_bound(context):
        return "pronoun"
    required = required_by_form(context.mention, is_introduced=bool(context.own))
    return required or ("name" if _would_mislead(context) else None)


def _is_bound(context: Context) -> bool:
    """Mara put her hat on; Tom gave Mara the key and told her to go."""
    if not context.own or context.own[0].sentence != context.mention.sentence:
        return False
    if _answers_rival(context):
        return False
    if context.rivals and not _is_object_of_rival(context):
        # Mara wiped Ruth's face with her sleeve: a possessor does not take the subject's place.
        previous, mention = context.own[0], context.mention
        same_clause = previous.role == "subject" and previous.depth == mention.depth
        owners_only = all(rival.role != "subject" for rival in context.rivals)
        return same_clause and owners_only and mention.role == "possessor"
    return True


def _is_object_of_rival(context: Context) -> bool:
    """Mara knew that Ruth liked her: Ruth would be "herself"."""
    mention, [rival, *more] = context.mention, context.rivals
    in_clause = rival.sentence == mention.sentence
    is_last_subject = rival is next((m for m in context.since if m.role == "subject"), None)
    return mention.case == "object" and in_clause and is_last_subject and not more


def _answers_rival(context: Context) -> bool:
    """Ruth looked at Mara, and Mara looked back: the second main clause has a new subject."""
    leader, mention = context.leader, context.mention
    if leader is None or leader.sentence != mention.sentence:
        return False
    return all(m.role == "subject" and not m.depth for m in (leader, mention))


def _would_mislead(context: Context) -> bool:
    """Whether someone else was the last subject, and so owns the pronoun.

    In "Ruth looked at Mara. She looked back", "She" is Ruth although Mara is nearer.
    """
    leader, mention = context.leader, context.mention
    if leader is None or mention.sentence - leader.sentence > 2:
        return False
    return mention.case == "subject" or leader in context.rivals
