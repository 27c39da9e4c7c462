select json_serialize_plan({{ select | literal }}, optimize := false)
