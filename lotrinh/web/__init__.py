"""HTTP and WebSockets: the GraphQL endpoint, and the processes that serve it."""
