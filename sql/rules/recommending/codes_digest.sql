select cast(bit_xor({{ db.fingerprint(["code", "value"] + by | list) }}) as string)
from {{ dictionary }} as dictionary
join {{ segments }} as segments on segments.segment = dictionary.segment
