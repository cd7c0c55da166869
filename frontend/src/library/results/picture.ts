import { download } from "../../ui";

/** What a saved plot shows beneath itself for one colour. */
export interface Key {
  name: string;
  colour: string;
}

/** In pixels. */
const [plotWidth, margin, keyHeight, keysAcross] = [900, 24, 24, 3];

/** A PNG has this many pixels for each of the plot's, which is over 300 to the inch across a printed page. */
const pngScale = 3;

const inlined = ["fill", "stroke", "stroke-opacity", "font-size", "font-weight"];

function element(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** Lays a plot out on white with its title and keys, as an SVG that needs nothing of the page. */
function standalone(title: string, plot: Element, keys: Key[]): Element {
  const top = margin + keyHeight + Number(plot.getAttribute("height"));
  const [width, height] = [plotWidth + 2 * margin, top + Math.ceil(keys.length / keysAcross) * keyHeight + margin];
  plot.setAttribute("x", String(margin));
  plot.setAttribute("y", String(margin + keyHeight));
  plot.setAttribute("overflow", "visible");
  const key = ({ name, colour }: Key, index: number) => {
    const [x, y] = [
      margin + ((index % keysAcross) * plotWidth) / keysAcross,
      top + (Math.floor(index / keysAcross) + 1) * keyHeight,
    ];
    const swatch = (fill: string) => element("rect", { x, y: y - 11, width: 12, height: 12, fill });
    return [swatch("var(--muted)"), swatch(colour), element("text", { x: x + 18, y, "font-size": 13 }, name)];
  };
  const svg = element(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": "Helvetica, Arial, sans-serif",
      fill: "var(--ink)",
    },
    element("rect", { width, height, fill: "white" }),
    document.getElementById("stripes")?.cloneNode(true) ?? "",
    element("text", { x: margin, y: margin + 8, "font-size": 18, "font-weight": 700 }, title),
    plot,
    ...keys.flatMap(key),
  );

  // The page's colours are variables, so the light theme's are read off the page and written into the picture.
  const stage = Object.assign(document.createElement("div"), { className: "unseen" });
  stage.style.colorScheme = "light";
  document.body.appendChild(stage).append(svg);
  const parts = [svg, ...svg.querySelectorAll("*")];
  const styles = parts.map((part) => inlined.map((name) => getComputedStyle(part).getPropertyValue(name)));
  stage.remove();
  for (const [index, part] of parts.entries()) {
    for (const name of ["style", "class", ...(part === svg ? [] : ["font-family"])]) part.removeAttribute(name);
    for (const [at, name] of inlined.entries()) part.setAttribute(name, styles[index]?.[at]?.replaceAll('"', "") ?? "");
    if (part.matches("style")) part.remove();
  }
  return svg;
}

/** Downloads a plot, drawn anew at a width for print. */
export async function savePlot(
  title: string,
  draw: (width: number) => Element,
  keys: Key[],
  format: "svg" | "png",
): Promise<void> {
  const name = `egolens-${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${format}`;
  const svg = new XMLSerializer().serializeToString(standalone(title, draw(plotWidth), keys));
  const vector = new File([svg], name, { type: "image/svg+xml" });
  if (format === "svg") return download(vector);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(vector) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(pngScale * image.width, pngScale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(new File([await canvas.convertToBlob()], name, { type: "image/png" }));
}
