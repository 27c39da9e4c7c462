(select from_json(value, 'items {{ db.type_name(type) }}').items as items from text.{{ ("file:" ~ path) | identifier }}) as lists
