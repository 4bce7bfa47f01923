// All that the trip page reads.

import { BUDGET } from "./budget.js";
import { FACTS } from "./facts.js";

const DAY = `
  fragment Day on Day {
    number date title
    start { lat lng }
    overnight { name location { lat lng } }
    stops { ...Stop }
    returnLeg { ...Leg }
    forecast { source credit hours { time temperatureC rainProbability uvIndex usAqi } }
  }
  fragment Stop on Stop {
    __typename key name startsAt endsAt locked includedMeals
    location { lat lng }
    leg { ...Leg }
    ... on Visit {
      reason cost { amount currency }
      site { localName: name(language: VI) description(language: $language) tips(language: $language) }
    }
    ... on Meal { kind dishes cost { amount currency } restaurant { address } }
    ... on Transfer { mode meters geometry via { name } to { name location { lat lng } } }
    ... on Rest { nearby }
    ... on CustomStop { note }
    ... on BookedStop { bookingKind beThereBy }
  }
  fragment Leg on Leg { mode minutes meters source geometry piers { name } }`;

const CHANGE = `
  fragment Change on Change { kind before { ...Moment } after { ...Moment } }
  fragment Moment on Stop { __typename key name startsAt endsAt }`;

const FOUND = "id itinerary { request { language } }";
export const OWN_TRIP = `query ($id: ID!) { trip(id: $id) { ${FOUND} } }`;
export const SHARED_TRIP = `{ viewer { trips(first: 1) { nodes { ${FOUND} } } } }`;

export const TRIP = `
  query ($id: ID!, $version: Int, $language: Language) {
    trip(id: $id) {
      id title role revision
      itineraries(first: 1) { totalCount }
      proposals(status: [PENDING], first: 5) {
        nodes { id title(language: $language) changes { ...Change } notices { code message } }
      }
      itinerary(version: $version) {
        version cause createdAt totalDistanceKm
        author { name }
        request { people language }
        ${BUDGET}
        days { ...Day }
        changes { ...Change }
        notices { code message }
        ${FACTS}
        leftOut { site { name(language: $language) } reason { message } }
      }
    }
  }
  ${DAY} ${CHANGE}`;

export const PROPOSED_DAYS = `
  query ($id: ID!, $language: Language) {
    node(id: $id) { ... on Proposal { ${BUDGET} days { ...Day } } }
  }
  ${DAY}`;
