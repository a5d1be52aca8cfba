-- A link to a file means nothing on paper, so only its words are kept.
function Link(link)
  return link.content
end
