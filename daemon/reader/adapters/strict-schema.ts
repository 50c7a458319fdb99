import { isRecord } from '../../support/collections.js'

/** For a provider that takes only schemas in which every key is required and no other is allowed. */
export function strictSchema(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(strictSchema)
  if (!isRecord(schema)) return schema
  const inner = Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, strictSchema(value)]))
  const { type, properties } = schema
  return type === 'object' && isRecord(properties) ? { ...inner, required: Object.keys(properties), additionalProperties: false } : inner
}
