// Part of the driver's text. A tree may be a long path, so nothing here recurses.

type Tree = Option<std::rc::Rc<std::cell::RefCell<super::TreeNode>>>;

pub fn read_tree(input: &mut Input) -> Tree {
    input.take(b'[');
    let mut nodes: Vec<Tree> = Vec::new();
    let mut position = 0;
    while !input.take(b']') {
        if let Ok(val) = input.token().parse() {
            let node = Some(std::rc::Rc::new(std::cell::RefCell::new(super::TreeNode::new(val))));
            if position > 0 {
                let mut parent = nodes[(position - 1) / 2].as_ref().unwrap().borrow_mut();
                if position % 2 == 1 {
                    parent.left = node.clone();
                } else {
                    parent.right = node.clone();
                }
            }
            nodes.push(node);
        }
        position += 1;
    }
    nodes.first().cloned().flatten()
}

pub fn write_tree(out: &mut Output, root: &Tree) {
    out.push("[");
    let mut places = vec![root.clone()];
    let mut next = 0;
    // A gap is written only once a node follows it.
    let mut gaps = 0;
    while next < places.len() {
        match places[next].clone() {
            Some(node) => {
                out.push(&"null,".repeat(gaps));
                gaps = 0;
                out.atom(&node.borrow().val);
                out.push(",");
                places.push(node.borrow().left.clone());
                places.push(node.borrow().right.clone());
            }
            None => gaps += 1,
        }
        next += 1;
    }
    out.end_list();
}
