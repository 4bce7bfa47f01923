from domain.i18n import Messages

_MESSAGES = Messages("plans", "edits", "booked_plans")
say, notice, counted = _MESSAGES.say, _MESSAGES.notice, _MESSAGES.counted
