"""The kinds of campaign. The rest of the ledger asks a campaign's kind what to do, and never which kind it is."""

from companion.ledger.games import CHAINS
from companion.ledger.kinds.base import SEASON, CampaignKind
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.kinds.own import kind_for
from companion.ledger.skills import Skills
from companion.models import Campaign

# By the key that a campaign stores, in the order in which they are offered.
KINDS: dict[str, CampaignKind] = {kind.key: kind for kind in [SEASON, *map(ChainKind.of, CHAINS)]}


def kind_of(campaign: Campaign) -> CampaignKind:
    """It makes no query, since a club's own campaign holds its plan in its row."""
    return kind_for(campaign.plan) if campaign.plan else KINDS.get(campaign.kind, SEASON)


def skills_of(campaign: Campaign) -> Skills:
    return kind_of(campaign).skills(campaign)
