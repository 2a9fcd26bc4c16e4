pragma solidity >=0.7.0 <0.9.0;

contract GarageSale {
    struct Lot {
        address payable seller;
        address payable leader;
        uint256 amount;
        uint256 end;
        bool active;
    }

    uint256 public count;
    mapping(uint256 => Lot) public lots;

    modifier bySeller(uint256 id) {
        require(lots[id].seller != address(0));
        _;
    }

    function create() external returns (uint256) {
        Lot storage lot = lots[++count];
        lot.seller = payable(msg.sender);
        lot.end = block.timestamp + 1 hours;
        lot.active = true;
        return count;
    }

    function bid(uint256 id) external payable {
        Lot storage lot = lots[id];
        require(lot.active && block.timestamp < lot.end);
        require(msg.sender != lot.seller && msg.value > lot.amount);
        if (lot.amount != 0) lot.leader.transfer(lot.amount);
        lot.leader = payable(msg.sender);
        lot.amount = msg.value;
    }

    function cancel(uint256 id) external bySeller(id) {
        require(lots[id].active && lots[id].amount == 0);
        lots[id].active = false;
    }

    function finalize(uint256 id) external {
        Lot storage lot = lots[id];
        require(lot.active && block.timestamp >= lot.end);
        lot.active = false;
        lot.seller.transfer(lot.amount);
    }
}
