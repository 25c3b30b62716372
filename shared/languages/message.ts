/**
 * A message is its English text, in ICU syntax. These types read the names of its values from that text, so a call that
 * leaves one out does not compile.
 */

/** After one of these, `{word}` is a branch of a plural and not a value. */
type Selector = 'one' | 'two' | 'few' | 'other' | `=${number}`;

type Word<Text extends string> = Text extends `${string}${' ' | '#' | '{' | '}' | '<'}${string}` ? never : Text;

type ValueNames<Message extends string> = Message extends `${infer Before}{${infer Rest}`
  ?
      | (Rest extends `${infer Name},${string}` ? Word<Name> : never)
      | (Before extends `${string}${Selector} ` ? never : Rest extends `${infer Name}}${string}` ? Word<Name> : never)
      | ValueNames<Rest>
  : never;

type TagNames<Message extends string> = Message extends `${string}</${infer Name}>${infer Rest}`
  ? Name | TagNames<Rest>
  : never;

/** The arguments that follow a message: none, or an object with each of its values and a function for each tag. */
export type ValuesOf<Message extends string, Value, Tag = never> = [ValueNames<Message> | TagNames<Message>] extends [
  never,
]
  ? [values?: Record<string, Value>]
  : [values: Record<ValueNames<Message>, Value> & Record<TagNames<Message>, Tag> & Record<string, Value | Tag>];

export type Translate = <Message extends string>(
  message: Message,
  ...values: ValuesOf<Message, string | number | Date>
) => string;

/** From each English message to its translation. An empty or missing one falls back to the English. */
export type Catalogue = Readonly<Record<string, string>>;
