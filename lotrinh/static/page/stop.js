// One stop of the timeline, and the leg that leads to it.

import { changeBadge } from "./changes.js";
import { el, icon } from "./dom.js";
import { clock, daysBetween, distance, dotted, duration, minutesBetween, money, t } from "./words.js";

const MODE_ICONS = {
  WALK: "footprints",
  BICYCLE: "bike",
  MOTORBIKE: "motorbike",
  CAR: "car",
  BUS: "bus",
  TRAIN: "train-front",
  BOAT: "ship",
  FLIGHT: "plane",
};

// What each type of stop adds to its name and times. A type that is not listed shows just those.
const TYPES = {
  Visit: ({ cost, reason, site, name }) => ({
    facts: !cost ? t.priceUnknown : Number(cost.amount) ? money(cost) : t.free,
    text: reason,
    about: site.description,
    more: [site.tips, site.localName !== name && [`${t.localName} `, el("b", { lang: "vi" }, site.localName)]],
  }),
  Meal: ({ kind, cost, dishes, restaurant }) => ({
    icon: "utensils",
    label: restaurant && t.meals[kind],
    facts: cost && t.about(money(cost)),
    text: dotted(dishes.slice(0, 4).join(", "), restaurant?.address),
  }),
  Transfer: ({ mode, meters, via }) => ({
    icon: MODE_ICONS[mode],
    facts: distance(meters),
    text: via.map((place) => place.name).join(" → "),
  }),
  Rest: ({ nearby }) => ({ icon: "coffee", text: nearby.length > 0 && t.nearby(nearby.join(", ")) }),
  CustomStop: ({ note }) => ({ text: note }),
  BookedStop: ({ bookingKind, beThereBy, startsAt }) => ({
    icon: MODE_ICONS[bookingKind],
    facts: t.booked,
    about: beThereBy !== startsAt && t.beThere(clock(beThereBy)),
  }),
};

export function legRow(leg) {
  if (!leg?.minutes) return null;
  const time = leg.source === "ESTIMATED" ? t.about(duration(leg.minutes)) : duration(leg.minutes);
  const words = dotted(
    `${time} ${t.modes[leg.mode]}`,
    distance(leg.meters),
    leg.piers.map((pier) => pier.name),
  );
  return el("p.leg", icon(MODE_ICONS[leg.mode]), words);
}

export function stopRow(stop, day, number, { actions, changes, lang }) {
  const own = TYPES[stop.__typename]?.(stop) ?? {};
  const meals = stop.includedMeals.map((kind) => t.meals[kind]).join(", ");
  const length = duration(minutesBetween(stop.startsAt, stop.endsAt));
  const more = own.more?.filter(Boolean).map((paragraph) => el("p", paragraph));
  return el(
    `div.stop.${stop.__typename.toLowerCase()}`,
    { id: `stop-${stop.key}`, tabindex: -1 },
    times(stop, day),
    number ? pin(stop, number, actions) : el("span.node", icon(own.icon ?? "map-pin")),
    el(
      "div.body",
      own.label && el("p.label", icon(own.icon), own.label),
      el("h3.verbatim", { lang }, stop.name),
      el(
        "p.facts",
        changes.has(stop.key) && changeBadge(changes.get(stop.key)),
        stop.locked && el("span.badge", icon("lock"), t.locked),
        dotted(length, own.facts, meals && t.includes(meals)),
      ),
      own.about && el("p.about", own.about),
      own.text && el("p.text.verbatim", { lang }, own.text),
      more?.length && el("details.more", { id: `more-${stop.key}` }, el("summary", t.more), more),
    ),
  );
}

function times({ startsAt, endsAt }, day) {
  const later = daysBetween(day.date, endsAt);
  const time = (datetime) => el("time", { datetime }, clock(datetime));
  return el("p.times", time(startsAt), el("span.unseen", " – "), time(endsAt), later && el("small", t.later(later)));
}

function pin({ key, name }, number, actions) {
  const attributes = {
    id: `pin-${key}`,
    "aria-label": t.showOnMap(number, name),
    onclick: () => actions.showOnMap(key),
  };
  return el("button.node.pin", attributes, String(number));
}
