pragma solidity ^0.8.4;

contract LotHouse {
    struct Lot {
        address payable seller;
        uint256 end;
        address payable leader;
        uint256 top;
        bool closed;
    }

    Lot[] public lots;

    function open(uint256 end) external {
        require(end > block.timestamp);
        lots.push(Lot(payable(msg.sender), end, payable(0), 0, false));
    }

    function bid(uint256 id) external payable {
        Lot memory lot = lots[id];
        require(!lot.closed && block.timestamp < lot.end && msg.sender != lot.seller && msg.value > lot.top);
        lots[id].leader = payable(msg.sender);
        lots[id].top = msg.value;
        if (lot.top > 0) lot.leader.transfer(lot.top);
    }

    function settle(uint256 id) external {
        Lot storage lot = lots[id];
        require(!lot.closed && block.timestamp >= lot.end);
        lot.closed = true;
        lot.seller.transfer(lot.top);
    }
}
