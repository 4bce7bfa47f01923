from dataclasses import dataclass

from domain.assistant.conversations import Chat
from domain.assistant.live import LiveConversations


@dataclass(frozen=True)
class ChatServices:
    chat: Chat
    live: LiveConversations
