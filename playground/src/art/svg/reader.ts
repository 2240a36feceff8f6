// Walks a parsed SVG file, and lists the areas that it paints.
import { Operation, type Polygon, Transform } from "polyhit";
import { type Box, boxPolygon, longerSide } from "../../geometry";
import { LIMITS, requireAtMost } from "../limits";
import { extentOf, FINENESS, fillArea, linesOf, unionOf } from "./areas";
import { pathDataOf } from "./path-data";
import { strokeArea } from "./stroke";
import { Cascade, hasGeometryInCss, INITIAL_STYLE, type Style } from "./styles";
import {
  diagonalOf,
  lengthsOf,
  parseLength,
  SVG_NAMESPACE,
  transformOf,
  viewBoxOf,
  viewBoxTransform,
} from "./units";

export interface Part {
  area: Polygon;
  paint: string;
  opacity: number;
}

/** What an element takes from those round it. */
interface Context {
  style: Style;
  transform: Transform;
  viewport: Box;
  opacity: number;
  depth: number;
  /** Inside a clip path, only fills count, whatever their paint. */
  isClip: boolean;
}

const LEFT_OUT = new Map([
  ["text", "text"],
  ["flowRoot", "text"],
  ["image", "images"],
  ["foreignObject", "foreign objects"],
]);

const IGNORED: [property: keyof Style, feature: string][] = [
  ["mask-image", "masks"],
  ["filter", "filters"],
  ["vector-effect", "vector-effect"],
  ["animation-name", "animation"],
  ["marker-start", "markers"],
  ["marker-mid", "markers"],
  ["marker-end", "markers"],
];

/** The size that a browser gives a file that states none. */
const DEFAULT_VIEWPORT = { x: 0, y: 0, width: 300, height: 150 };
const NO_PAINT = /^(none|transparent|rgba\(.*, 0\))$/;

function requireShallow(depth: number): void {
  if (depth > LIMITS.svgDepth) throw new Error("it nests too deeply, or refers to itself");
}

export class SvgReader {
  /** The features that the file uses and that were not honoured. */
  readonly unsupported = new Set<string>();
  private readonly cascade: Cascade;
  /** Of any gradient, since one may borrow the stops of another. */
  private readonly hasClearStop: boolean;
  private readonly counts = { elements: 0, shapes: 0, vertices: 0 };

  constructor(
    private readonly file: Document,
    private readonly frame: Box | null,
  ) {
    requireAtMost(file.getElementsByTagName("*").length, LIMITS.svgElements, "elements");
    this.cascade = new Cascade(file, (feature) => this.unsupported.add(feature));
    this.hasClearStop = [...file.querySelectorAll("stop")].some((stop) => {
      const style = this.cascade.styleOf(stop, INITIAL_STYLE);
      return Number(style["stop-opacity"]) <= 0 || NO_PAINT.test(style["stop-color"]);
    });
    if (file.querySelector("script")) this.unsupported.add("scripts");
    if (file.querySelector("animate, animateMotion, animateTransform, set")) {
      this.unsupported.add("animation");
    }
  }

  read(): Part[] {
    return this.visit(this.file.documentElement, {
      style: INITIAL_STYLE,
      transform: Transform.identity,
      viewport: this.frame ?? DEFAULT_VIEWPORT,
      opacity: 1,
      depth: 0,
      isClip: false,
    });
  }

  /** `user` is the `<use>` that refers to the element, if there is one. */
  private visit(element: Element, outer: Context, user?: Element): Part[] {
    requireAtMost(++this.counts.elements, LIMITS.svgElements, "elements, with their copies");
    requireShallow(outer.depth);
    if (element.namespaceURI !== null && element.namespaceURI !== SVG_NAMESPACE) return [];
    const style = this.cascade.styleOf(element, outer.style);
    if (style.display === "none") return [];
    if (hasGeometryInCss(style)) this.unsupported.add("geometry set in CSS");

    const isRoot = outer.depth === 0;
    const own = transformOf(element, style);
    const isTransformed = own !== Transform.identity;
    const context = {
      ...outer,
      style,
      transform: isRoot ? outer.transform : outer.transform.multiply(own),
      opacity: outer.opacity * Number(style.opacity),
      depth: outer.depth + 1,
    };
    const parts = isRoot ? this.children(element, context) : this.content(element, context, user);
    if (parts.length === 0) return parts;

    for (const [name, feature] of IGNORED)
      if (style[name] !== "none") this.unsupported.add(feature);
    if (isTransformed && isRoot) this.unsupported.add("a transform on the outer <svg>");
    if (isTransformed && style["transform-origin"]) this.unsupported.add("transform-origin");
    return style["clip-path"] === "none" ? parts : this.clipByPath(parts, context);
  }

  private children(element: Element, context: Context): Part[] {
    return [...element.children].flatMap((child) => this.visit(child, context));
  }

  private content(element: Element, context: Context, user?: Element): Part[] {
    switch (element.localName) {
      case "g":
      case "a":
        return this.children(element, context);
      case "switch":
        return this.firstAlternative(element, context);
      case "use":
        return this.use(element, context);
      case "svg":
        return this.nested(element, context, user);
      case "symbol":
        return user ? this.nested(element, context, user) : [];
    }
    const feature = LEFT_OUT.get(element.localName);
    if (feature) this.unsupported.add(feature);
    // Any other element, such as <defs> or <title>, is one that a browser does not draw either.
    const data = pathDataOf(element, context.viewport);
    return data ? this.shape(data, context) : [];
  }

  private firstAlternative(element: Element, context: Context): Part[] {
    const isUnconditional = (child: Element) =>
      !child.matches("[requiredExtensions], [systemLanguage], title, desc, metadata");
    if (element.querySelector(":scope > [systemLanguage]")) this.unsupported.add("systemLanguage");
    const chosen = [...element.children].find(isUnconditional);
    return chosen ? this.visit(chosen, context) : [];
  }

  private use(element: Element, context: Context): Part[] {
    const link =
      element.getAttribute("href") ??
      element.getAttributeNS("http://www.w3.org/1999/xlink", "href");
    const target = link?.startsWith("#") ? this.file.getElementById(link.slice(1)) : null;
    if (!target) {
      this.unsupported.add("<use> of something that is not in the file");
      return [];
    }
    const length = lengthsOf(element, context.viewport);
    const transform = context.transform.multiply(Transform.at(length("x"), length("y")));
    // The element's own clip path moves with its x and y.
    context.transform = transform;
    return this.visit(target, context, element);
  }

  private nested(element: Element, context: Context, user?: Element): Part[] {
    const { viewport } = context;
    const length = lengthsOf(element, viewport);
    const size = (name: "width" | "height") =>
      lengthsOf(user ?? element, viewport)(name, length(name, viewport[name]));
    const port = { x: length("x"), y: length("y"), width: size("width"), height: size("height") };
    if (port.width <= 0 || port.height <= 0) return [];
    const viewBox = viewBoxOf(element) ?? { ...port, x: 0, y: 0 };
    const transform = context.transform.multiply(viewBoxTransform(element, viewBox, port));
    const parts = this.children(element, { ...context, transform, viewport: viewBox });
    if (["visible", "auto"].includes(context.style.overflow)) return parts;
    using window = boxPolygon(port);
    for (const { area } of parts)
      area.combine(window.at(context.transform), Operation.Intersect, 0);
    return parts;
  }

  private clipByPath(parts: Part[], context: Context): Part[] {
    const id = /^url\("#(.*)"\)$/.exec(context.style["clip-path"])?.[1];
    const clip = id ? this.file.getElementById(id) : null;
    const isPlain = clip?.matches("clipPath:not([clipPathUnits=objectBoundingBox], [clip-path])");
    if (!clip || !isPlain) {
      this.unsupported.add("clip paths other than a plain <clipPath>");
      return parts;
    }
    const style = this.styleWhereDefined(clip);
    const transform = context.transform.multiply(transformOf(clip, style));
    const shapes = this.children(clip, { ...context, style, transform, isClip: true });
    using window = unionOf(shapes.map(({ area }) => area));
    for (const { area } of shapes) area.dispose();
    for (const { area } of parts) area.combine(window, Operation.Intersect, 0);
    return parts;
  }

  private styleWhereDefined(element: Element | null, depth = 0): Style {
    if (!element) return INITIAL_STYLE;
    requireShallow(depth);
    return this.cascade.styleOf(element, this.styleWhereDefined(element.parentElement, depth + 1));
  }

  private shape(data: string, { style, transform, viewport, opacity, isClip }: Context): Part[] {
    if (style.visibility !== "visible" || !transform.inverse()) return [];
    requireAtMost(++this.counts.shapes, LIMITS.svgShapes, "shapes");
    const scale = Math.hypot(transform.a, transform.b, transform.c, transform.d);
    const tolerance = FINENESS * (this.frame ? longerSide(this.frame) / scale : extentOf(data));
    using lines = linesOf(data, tolerance);
    this.countVertices(lines);

    const parts: Part[] = [];
    const add = (named: string, paintOpacity: string, make: () => Polygon) => {
      const { paint, server } = this.paintInUse(named);
      const part = { paint, opacity: opacity * Number(paintOpacity) };
      if (!isClip && (NO_PAINT.test(paint) || part.opacity <= 0)) return;
      if (server) this.notePaint(server);
      using local = make();
      this.countVertices(local);
      parts.push({ ...part, area: local.at(transform).outline(0, 0) });
    };

    const rule = style[isClip ? "clip-rule" : "fill-rule"];
    add(style.fill, style["fill-opacity"], () => fillArea(data, rule, tolerance));
    if (isClip || style.stroke === "none") return parts;

    const nib = {
      radius: parseLength(style["stroke-width"], diagonalOf(viewport)) / 2,
      cap: style["stroke-linecap"],
      join: style["stroke-linejoin"],
      miterLimit: Number(style["stroke-miterlimit"]),
    };
    if (nib.radius === 0) return parts;
    if (/[1-9]/.test(style["stroke-dasharray"])) this.unsupported.add("dashes");
    add(style.stroke, style["stroke-opacity"], () =>
      strokeArea(lines, /z/i.test(data), nib, tolerance),
    );
    return parts;
  }

  private countVertices({ vertexCount }: Polygon): void {
    this.counts.vertices += vertexCount;
    requireAtMost(this.counts.vertices, LIMITS.svgVertices, "points and crossings in its paths");
  }

  /** A browser replaces a gradient or pattern that the file lacks with the colour after it, if any. */
  private paintInUse(paint: string): { paint: string; server?: Element } {
    const [, id, fallback] = /^url\("#(.*?)"\) ?(.*)/.exec(paint) ?? [];
    if (id === undefined) return { paint };
    const server = this.file.getElementById(id);
    if (server?.matches("linearGradient, radialGradient, pattern")) return { paint, server };
    return { paint: fallback || "none" };
  }

  /** Any paint counts as solid, so those that may have gaps are named. */
  private notePaint(server: Element): void {
    if (server.localName === "pattern") this.unsupported.add("patterns");
    else if (this.hasClearStop) this.unsupported.add("gradients that fade out");
  }
}
