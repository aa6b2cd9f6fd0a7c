-- A filter for pandoc, which keeps it from adding to the writer's text.

-- A web page's <title> and a book's author would be put on top as paragraphs.
function Meta()
  return pandoc.Meta({})
end

-- Each page of an e-book would begin with a paragraph that holds only an anchor.
function Para(paragraph)
  local first = paragraph.content[1]
  if #paragraph.content == 1 and first.tag == "Span" and #first.content == 0 then
    return {}
  end
end
