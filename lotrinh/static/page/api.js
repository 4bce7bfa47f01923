// Queries and mutations. Both kinds of error, GraphQL's and a payload's, are thrown as a Failure with a code.

import { language } from "./words.js";

export const ENDPOINT = new URL("graphql", document.baseURI);
const PATIENCE_MS = 60_000;

export class Failure extends Error {
  constructor({ message, code, extensions }) {
    super(message);
    this.code = code ?? extensions?.code;
  }
}

export async function ask(token, query, variables) {
  const reply = await fetch(ENDPOINT, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => ({ errors: [{ code: "OFFLINE" }] }));
  if (reply.errors) throw new Failure(reply.errors[0]);
  return reply.data;
}

/** Every mutation takes one input and gives one payload: `change(token, "shareTrip", { tripId, role }, "url")`. */
export async function change(token, name, input, fields = "") {
  const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
  const errors = "errors { code message(language: $language) }";
  const mutation = `mutation ($input: ${type}!, $language: Language) { ${name}(input: $input) { ${fields} ${errors} } }`;
  const payload = (await ask(token, mutation, { input, language: language?.toUpperCase() }))[name];
  if (payload.errors.length) {
    throw new Failure({ code: payload.errors[0].code, message: payload.errors.map(({ message }) => message).join(" ") });
  }
  return payload;
}

/** Whether the token or its trip is gone, so that trying again is of no use. */
export const isFinal = (failure) => ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND"].includes(failure.code);
