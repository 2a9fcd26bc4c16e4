pragma solidity ^0.8.4;

/// Its seller can cancel after a bid.
contract Lots {
    struct Lot {
        address seller;
        address leader;
        uint256 top;
        bool closed;
    }

    mapping(uint256 => Lot) public lots;
    uint256 public count;

    function list() external {
        lots[count++].seller = msg.sender;
    }

    function bid(uint256 id) external payable {
        Lot storage lot = lots[id];
        require(id < count && !lot.closed && msg.sender != lot.seller && msg.value > lot.top);
        if (lot.leader != address(0)) payable(lot.leader).transfer(lot.top);
        lot.leader = msg.sender;
        lot.top = msg.value;
    }

    function finish(uint256 id) external {
        Lot storage lot = lots[id];
        require(msg.sender == lot.seller && !lot.closed && lot.leader != address(0));
        lot.closed = true;
        payable(lot.seller).transfer(lot.top);
    }

    function cancel(uint256 id) external {
        require(msg.sender == lots[id].seller && !lots[id].closed);
        lots[id].closed = true;
    }
}
