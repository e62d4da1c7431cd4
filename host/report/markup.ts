/** HTML that is safe to put in a page. Only `html` makes it. */
class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type { Markup };

/** Null, undefined and false leave nothing. */
export type Content = Markup | string | number | null | undefined | false | Content[];

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(textOf).join("");
  if (content === null || content === undefined || content === false) return "";
  return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Escapes every value that is not itself markup. Put an attribute's value in quotes. */
export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(parts.map((part, at) => part.replace(/\n\s+/g, "\n") + textOf(values[at])).join(""));

/** A tenth of a pixel is as fine as a drawing needs. */
export const px = (position: number): number => Math.round(position * 10) / 10;
