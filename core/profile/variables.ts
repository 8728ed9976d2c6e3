// What `${name}` stands for in a profile.
import { suggest } from "../base/suggest.ts";
import type { ProfileSource } from "./source.ts";
import type { Path } from "./yaml.ts";

export type Scalar = string | number | boolean;

/** A value as it was written, and the variables that it may itself name. */
interface Binding {
  value: Scalar;
  scope?: Variables;
}

/** What is known only as the chore plays. Each throws or stands in, as its caller needs. */
export interface LateValues {
  read(name: string): number;
  /** Without this, a secret may not stand here. */
  secret?(name: string): string;
}

const REFERENCE = /\$?\$\{([^}]*)\}/g;
const WHOLE_REFERENCE = /^\$\{([^}]*)\}$/;
export const SECRET = /\$\{env\.(\w+)\}/g;
const DEEPEST = 20;

/** A number such as 007 stays as it was written. */
export function scalarsAt(source: ProfileSource, values: Record<string, Scalar>, path: Path): [string, Scalar][] {
  return Object.entries(values).map(([name, value]) => {
    const [written] = typeof value === "number" ? source.phrases(value, [...path, name]) : [];
    return [name, /^[0+]\d/.test(written ?? "") ? written : value];
  });
}

/** The names that one step can see. */
export class Variables {
  private constructor(
    private readonly bindings: ReadonlyMap<string, Binding>,
    /** The names that a `read` step sets. */
    private readonly readNames: ReadonlySet<string>,
    private readonly root?: Variables,
  ) {}

  static of(vars: Iterable<[string, Scalar]>, readNames: ReadonlySet<string>): Variables {
    return new Variables(new Map([...vars].map(([name, value]) => [name, { value }])), readNames);
  }

  /** What a flow sees when it is called from here: the profile's variables, and its own arguments. */
  calling(args: Iterable<[string, Scalar]>): Variables {
    const root = this.root ?? this;
    const own = [...args].map(([name, value]): [string, Binding] => [name, { value, scope: this }]);
    return new Variables(new Map([...root.bindings, ...own]), this.readNames, root);
  }

  /** A lone reference keeps its value's type. It throws a message that has no place yet. */
  expand(text: string, late: LateValues, depth = 0): Scalar {
    const [, lone] = text.match(WHOLE_REFERENCE) ?? [];
    if (lone !== undefined) return this.#valueOf(lone, late, depth);
    return text.replace(REFERENCE, (whole, name) =>
      whole.startsWith("$$") ? whole.slice(1) : String(this.#valueOf(name, late, depth)),
    );
  }

  /** Expands every text in a tree. `lateAt` gives what may stand at each place in it. */
  expandAll<T>(tree: T, source: ProfileSource, path: Path, lateAt: (path: Path) => LateValues): T {
    if (Array.isArray(tree)) return tree.map((item, i) => this.expandAll(item, source, [...path, i], lateAt)) as T;
    if (typeof tree === "object" && tree) {
      const entries = Object.entries(tree).map(([key, value]) => [
        key,
        this.expandAll(value, source, [...path, key], lateAt),
      ]);
      return Object.fromEntries(entries);
    }
    try {
      return typeof tree === "string" ? (this.expand(tree, lateAt(path)) as T) : tree;
    } catch (error) {
      throw error instanceof RangeError ? source.problem(path, error.message) : error;
    }
  }

  #valueOf(name: string, late: LateValues, depth: number): Scalar {
    if (depth > DEEPEST) throw new RangeError(`"${name}" stands for itself. Give it a value.`);
    if (name.startsWith("env.")) {
      if (late.secret) return late.secret(name.slice("env.".length));
      throw new RangeError(`\${${name}} is a secret, so it may stand only in "type" and "webhook".`);
    }
    const binding = this.bindings.get(name);
    if (this.readNames.has(name) && !binding?.scope) return late.read(name);
    if (!binding) {
      const names = [...this.bindings.keys(), ...this.readNames];
      const hint = names.length ? suggest(name, names) : 'Add it to "vars".';
      throw new RangeError(`there is no variable "${name}". ${hint} For those very signs, write $\${${name}}.`);
    }
    const { value, scope = this.root ?? this } = binding;
    return typeof value === "string" ? scope.expand(value, late, depth + 1) : value;
  }
}
