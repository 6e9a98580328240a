// Draws the graph.
import { byId, classes, refill, svg } from "./dom.js";
import { HEADER, layOut } from "./layout.js";
import { NONE, ancestors, edges, nodes, shown, spotlight, state, update } from "./model.js";
import { follow, frame } from "./viewport.js";

/**
 * @typedef {import("./layers.js").Point} Point
 * @typedef {import("./layout.js").Shape} Shape
 */

/** @type {Map<number, Shape>} */
let shapes = new Map();

/** Folds or unfolds a node, and keeps it under the pointer. @param {Shape} shape */
function toggle(shape) {
  if (!state.open.delete(shape.id)) state.open.add(shape.id);
  update({ isolate: state.isolate && (shape.framed || state.open.has(shape.id)) });
  const moved = shapes.get(shape.id) ?? shape;
  follow(moved.x - shape.x, moved.y - shape.y);
}

/** @param {Shape} shape @param {boolean} dim */
function drawShape(shape, dim) {
  const { id, x, y, w, h, framed } = shape;
  const { kind, holds, severity, label, name, type } = nodes[id];
  const act = () => (holds ? toggle(shape) : update({ selected: id }));
  const title = holds ? `${framed ? "▾" : "▸"} ${shape.title}` : shape.title;
  const control = {
    role: "button", tabindex: 0, "data-node": id, "aria-expanded": holds ? String(framed) : undefined, click: act,
    keydown: (/** @type {Event} */ event) => {
      if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
      act();
      /** @type {SVGElement | null} */ (document.querySelector(`[data-node="${id}"]`))?.focus({ preventScroll: true });
    },
  };
  const look = classes(framed ? "frame" : "box", kind, !framed && Boolean(holds) && "folded", !framed && severity, id === state.selected && "selected", dim && "dim");
  const tip = svg("title", {}, [name, type, label].filter(Boolean).join("\n"));
  const outline = svg("rect", { class: "outline", width: w, height: h, rx: framed ? 10 : 6 });
  if (framed) {
    return svg("g", { class: look, transform: `translate(${x} ${y})` }, outline,
      svg("g", control, tip, svg("rect", { class: "handle", width: w, height: HEADER }),
        svg("text", { x: 12, y: 20 }, title, svg("tspan", { class: "caption", dx: 8 }, shape.caption))));
  }
  return svg("g", { class: look, transform: `translate(${x} ${y})`, ...control }, tip,
    Boolean(holds) && svg("rect", { class: "outline", x: 3, y: 3, width: w, height: h, rx: 6 }), outline,
    svg("text", { x: 11, y: 18 }, title), svg("text", { class: "caption", x: 11, y: 33 }, shape.caption),
    label && svg("circle", { class: label, cx: w - 8, cy: h - 8, r: 3.5 }));
}

/** A line through points, upright at each, with a head at the last. @param {Point[]} points @param {string} look */
function drawArrow(points, look) {
  const curves = points.slice(1).map(([x, y], i) => {
    const [fromX, fromY] = points[i];
    return `C${fromX} ${(fromY + y) / 2} ${x} ${(fromY + y) / 2} ${x} ${y}`;
  });
  const [x, y] = points[points.length - 1];
  const before = points.findLast((point) => point[1] !== y)?.[1] ?? y + 1;
  const length = Math.sign(before - y) * 8;
  return svg("g", { class: `arrow ${look}` },
    svg("path", { d: `M${points[0].join(" ")}${curves.join("")}` }),
    svg("path", { class: "head", d: `M${x} ${y}l-4 ${length}h8z` }));
}

/**
 * The way of an edge whose ends need not be siblings: out of its own box, along the route between the frames around the two, and in.
 * @param {Shape} from
 * @param {Shape} to
 * @param {import("./layout.js").Route[]} routes
 * @returns {Point[]}
 */
function wayBetween(from, to, routes) {
  const [outOf, into] = [[...ancestors(from.id), from.id], [...ancestors(to.id), to.id]];
  const route = routes.find(({ link }) => outOf.includes(link.from) && into.includes(link.to));
  if (route?.link.from === from.id && route.link.to === to.id) return route.points;
  const down = to.y > from.y + from.h;
  const level = !down && to.y + to.h > from.y;
  const aside = down ? 22 : 0;
  /** @type {Point} */
  const start = [from.x + from.w / 2 + aside + (from === to ? 30 : 0), down || level ? from.y + from.h : from.y];
  /** @type {Point} */
  const end = [to.x + to.w / 2 + aside, down ? to.y : to.y + to.h];
  if (level) return [start, [(start[0] + end[0]) / 2, Math.max(start[1], end[1]) + 24], end];
  return [start, ...(route?.points.slice(2, -2) ?? []), end];
}

/** @param {Point[]} points @param {string} mark */
function drawTag(points, mark) {
  const [[x1, y1], [x2, y2]] = points.slice((points.length >> 1) - 1);
  return svg("g", { class: `tag ${mark}`, transform: `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2})` },
    svg("rect", { x: -31, y: -9, width: 62, height: 18, rx: 9 }), svg("text", { y: 4 }, mark === "cut" ? "cut this" : mark));
}

export function drawGraph() {
  const focus = spotlight();
  const involved = new Set(focus?.nodes.flatMap((id) => [...ancestors(id), id]));
  const isolated = state.isolate && involved.size > 0;
  const drawing = layOut(isolated ? involved : undefined);
  shapes = new Map(drawing.shapes.map((shape) => [shape.id, shape]));

  // Marked edges, and those in the spotlight, are drawn between their own ends, once for each pair of boxes.
  const exact = new Map([...(focus?.edges ?? []), ...edges.filter((edge) => edge.mark)].flatMap((edge) => {
    const [from, to] = [shapes.get(shown(edge.from)), shapes.get(shown(edge.to))];
    if (!from || !to || (from === to && edge.from !== edge.to)) return [];
    const dim = Boolean(focus && !focus.edges.includes(edge));
    return [[`${from.id} ${to.id}`, { mark: edge.mark, dim, points: wayBetween(from, to, drawing.routes) }]];
  }));
  const plain = drawing.routes.filter(({ link }) => link.drawn && !isolated && !exact.has(`${link.from} ${link.to}`));
  const draw = (/** @type {Shape} */ shape) => drawShape(shape, Boolean(focus) && !involved.has(shape.id));
  refill("scene", [
    ...drawing.shapes.filter((shape) => shape.framed).map(draw),
    svg("g", { class: classes(focus && "dim") }, ...plain.map((route) => drawArrow(route.points, ""))),
    ...drawing.shapes.filter((shape) => !shape.framed).map(draw),
    ...[...exact.values()].map(({ mark, dim, points }) => drawArrow(points, classes(mark ?? "lit", dim && "dim"))),
    ...[...exact.values()].map(({ mark, dim, points }) => mark && mark !== "loop" && !dim && drawTag(points, mark)),
  ]);
}

/** Brings nodes into view, or everything if there are none. @param {number[]} ids */
export function bringIntoView(ids) {
  const boxes = state.isolate ? [] : ids.flatMap((id) => shapes.get(shown(id)) ?? []);
  if (boxes.length > 0) frame(boxes, 90);
  else frame([...shapes.values()]);
}

byId("canvas").addEventListener("click", (event) => {
  if (event.target instanceof Element && !event.target.closest("[data-node]") && !state.isolate) update({ selected: NONE, finding: NONE });
});
