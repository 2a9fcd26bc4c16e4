pragma solidity ^0.8.4;

struct Lot {
    address seller;
    address leader;
    uint256 top;
    bool closed;
}

library Bidding {
    function place(Lot storage lot) public {
        require(!lot.closed && msg.sender != lot.seller && msg.value > lot.top);
        if (lot.leader != address(0)) payable(lot.leader).transfer(lot.top);
        lot.leader = msg.sender;
        lot.top = msg.value;
    }
}

library Closing {
    function finish(Lot storage lot) public {
        require(msg.sender == lot.seller && !lot.closed && lot.leader != address(0));
        lot.closed = true;
        payable(lot.seller).transfer(lot.top);
    }

    function cancel(Lot storage lot) public {
        require(msg.sender == lot.seller && !lot.closed);
        require(lot.leader == address(0)); // FIX
        lot.closed = true;
    }
}

contract Gallery {
    mapping(uint256 => Lot) public lots;
    uint256 public count;

    function list() external {
        lots[count++].seller = msg.sender;
    }

    function bid(uint256 id) external payable {
        require(id < count);
        Bidding.place(lots[id]);
    }

    function finish(uint256 id) external {
        Closing.finish(lots[id]);
    }

    function cancel(uint256 id) external {
        Closing.cancel(lots[id]);
    }
}
