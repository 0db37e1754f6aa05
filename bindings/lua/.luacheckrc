std = "luajit+love"
max_line_length = 120
-- The C declarations are generated.
files["hitscope.lua"] = { max_string_line_length = false }
