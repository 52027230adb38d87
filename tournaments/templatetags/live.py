from django import template

from tournaments.selectors.evidence import live

register = template.Library()

register.filter("is_anything_on_stage", live.is_anything_on_stage)
register.filter("is_judge_open", live.is_judge_open)
register.filter("is_being_played_on_stage", live.is_being_played_on_stage)
